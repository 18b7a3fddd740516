<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath;

use MediaWiki\Api\ApiMain;
use MediaWiki\Api\ApiUsageException;
use MediaWiki\Context\DerivativeContext;
use MediaWiki\Context\IContextSource;
use MediaWiki\MediaWikiServices;
use MediaWiki\Request\DerivativeRequest;
use MediaWiki\User\UserIdentity;
use StatusValue;
use Wikimedia\ScopedCallback;

/** Saves through MediaWiki's API from within a request, so that protection, blocks, limits and filters all apply. */
class InnerApi {

	/**
	 * The caller checks the CSRF token.
	 *
	 * @param array $parameters For action=edit, unless they name another action
	 * @return StatusValue If good, its value is the API's result, in which an extension may still have said no
	 */
	public static function save( IContextSource $context, array $parameters ): StatusValue {
		$request = $context->getRequest();
		$parameters = [ 'token' => $context->getUser()->getEditToken( '', $request ) ] + $parameters;
		$inner = new DerivativeContext( $context );
		$inner->setRequest( new DerivativeRequest( $request, $parameters + [ 'action' => 'edit' ], true ) );
		$api = new ApiMain( $inner, true );
		// The edit module leaves this global at the page that it saved.
		$title = $GLOBALS['wgTitle'] ?? null;
		$countingOnce = self::countEditOnce();
		try {
			$api->execute();
		} catch ( ApiUsageException $refusal ) {
			return $refusal->getStatusValue();
		} finally {
			$GLOBALS['wgTitle'] = $title;
			ScopedCallback::consume( $countingOnce );
		}
		return StatusValue::newGood( $api->getResult()->getResultData( null, [ 'Strip' => 'all' ] ) );
	}

	/** The edit module charges the rate limit, and then EditPage does again. Only the first to ask reaches it. */
	private static function countEditOnce(): ScopedCallback {
		$charged = [];
		return MediaWikiServices::getInstance()->getHookContainer()->scopedRegister(
			'PingLimiter',
			static function ( UserIdentity $user, string $action, &$limited, int $amount ) use ( &$charged ): bool {
				if ( $action !== 'edit' || !$amount ) {
					return true;
				}
				$first = !isset( $charged[$user->getId()] );
				$charged[$user->getId()] = true;
				return $first;
			}
		);
	}
}
