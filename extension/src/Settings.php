<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath;

use MediaWiki\Config\ConfigException;
use MediaWiki\Config\ServiceOptions;
use MediaWiki\MainConfigNames;
use MediaWiki\Permissions\Authority;

/** The $wgFootpath… settings, typed. docs/extension.md describes each. */
class Settings {

	public const NAMES = [
		MainConfigNames::ContentNamespaces,
		'FootpathAnswerLinks',
		'FootpathAnswerNamespace',
		'FootpathExplore',
		'FootpathFiling',
		'FootpathForYou',
		'FootpathForYouPerMinute',
		'FootpathNamespaces',
		'FootpathOutboxLimit',
		'FootpathPlacement',
		'FootpathPreview',
		'FootpathQuestionNamespace',
		'FootpathRecord',
		'FootpathRelated',
		'FootpathRequireConsent',
		'FootpathScores',
		'FootpathSecret',
		'FootpathServiceTimeout',
		'FootpathServiceUrl',
		'FootpathTrials',
		'FootpathViewsPerMinute',
	];

	public readonly int $answerLinks;
	public readonly int $answerNamespace;
	public readonly int $questionNamespace;
	public readonly bool $forYou;
	public readonly int $forYouPerMinute;
	/** @var int[] */
	public readonly array $namespaces;
	/** @var int[] Those whose pages the sidecar knows of: the above, and categories where their tree is needed */
	public readonly array $catalogued;
	public readonly int $outboxLimit;
	public readonly bool $below;
	public readonly bool $sidebar;
	public readonly bool $preview;
	public readonly bool $record;
	public readonly bool $related;
	public readonly bool $requireConsent;
	public readonly bool $scores;
	public readonly string $secret;
	public readonly float $serviceTimeout;
	public readonly string $serviceUrl;
	public readonly int $viewsPerMinute;

	/** @param bool $faq Whether $wgFootpathFaq is set and nothing clashes with it */
	public function __construct( ServiceOptions $options, public readonly bool $faq = false ) {
		$options->assertRequiredOptions( self::NAMES );
		$this->answerLinks = max( 0, (int)$options->get( 'FootpathAnswerLinks' ) );
		$this->answerNamespace = (int)$options->get( 'FootpathAnswerNamespace' );
		$this->questionNamespace = (int)$options->get( 'FootpathQuestionNamespace' );
		$this->forYou = (bool)$options->get( 'FootpathForYou' );
		$this->forYouPerMinute = (int)$options->get( 'FootpathForYouPerMinute' );
		$namespaces = $options->get( 'FootpathNamespaces' )
			?? [ NS_MAIN, ...$options->get( MainConfigNames::ContentNamespaces ) ];
		$ofFaq = $faq ? [ $this->questionNamespace, $this->answerNamespace ] : [];
		$namespaces = [ ...(array)$namespaces, ...$ofFaq ];
		$this->namespaces = array_values( array_unique( array_map( 'intval', $namespaces ) ) );
		$needsTree = $options->get( 'FootpathFiling' ) || $options->get( 'FootpathExplore' )
			|| $options->get( 'FootpathTrials' );
		$this->catalogued = $needsTree ? [ ...$this->namespaces, NS_CATEGORY ] : $this->namespaces;
		$this->outboxLimit = max( 1, (int)$options->get( 'FootpathOutboxLimit' ) );
		[ $this->below, $this->sidebar ] = match ( $options->get( 'FootpathPlacement' ) ) {
			'below' => [ true, false ],
			'sidebar' => [ false, true ],
			'both' => [ true, true ],
			default => throw new ConfigException( "Set \$wgFootpathPlacement to 'below', 'sidebar' or 'both'." ),
		};
		$this->preview = (bool)$options->get( 'FootpathPreview' );
		$this->record = (bool)$options->get( 'FootpathRecord' );
		$this->related = (bool)$options->get( 'FootpathRelated' );
		$this->requireConsent = (bool)$options->get( 'FootpathRequireConsent' );
		$this->scores = (bool)$options->get( 'FootpathScores' );
		$this->secret = (string)$options->get( 'FootpathSecret' );
		// To an HTTP client, no time at all means no limit.
		$this->serviceTimeout = max( 0.01, (float)$options->get( 'FootpathServiceTimeout' ) );
		$this->serviceUrl = rtrim( (string)$options->get( 'FootpathServiceUrl' ), '/' );
		$this->viewsPerMinute = (int)$options->get( 'FootpathViewsPerMinute' );
	}

	/** In preview, only admins see what Footpath adds to the wiki. */
	public function showsTo( Authority $reader ): bool {
		return !$this->preview || $reader->isAllowed( 'footpath-admin' );
	}

	public function coversNamespace( int $namespace ): bool {
		return in_array( $namespace, $this->namespaces, true );
	}

	/** Whether its pages get the box and "For you". An answer leads on to its question instead. */
	public function suggestsIn( int $namespace ): bool {
		return $this->coversNamespace( $namespace ) && !( $this->faq && $namespace === $this->answerNamespace );
	}

	public function isFaqNamespace( int $namespace ): bool {
		return $this->faq && ( $namespace === $this->questionNamespace || $namespace === $this->answerNamespace );
	}
}
