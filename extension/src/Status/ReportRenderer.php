<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Status;

use MediaWiki\Context\IContextSource;
use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\Extension\Footpath\Sync\Gap;
use MediaWiki\Html\Html;
use MediaWiki\Message\Message;

class ReportRenderer {

	/** Long enough for a sidecar that cron starts every hour. */
	private const SILENCE_SECONDS = 75 * 60;
	private const RESTORE_SHOWN_SECONDS = 14 * 86400;

	public function __construct( private readonly IContextSource $context, private readonly Settings $settings ) {
	}

	public function render( Report $report ): string {
		return $this->verdict( $report ) . $this->restore( $report->tenure->lastRestore() ) . $this->notices( $report )
			. $this->figures( $report ) . $this->served( $report->tenure->sidecar )
			. $this->headlines( $report->headlines ) . $this->discounted( $report );
	}

	private function verdict( Report $report ): string {
		$sidecar = $report->sidecar;
		return match ( true ) {
			!$report->lastContact => Html::warningBox( $this->msg( 'footpath-status-never' )->parse() ),
			$report->lastContact < time() - self::SILENCE_SECONDS =>
				Html::errorBox( $this->msg( 'footpath-status-silent' )->parse() ),
			$sidecar->pagesWaiting + $sidecar->listsWaiting > 0 => Html::noticeBox(
				$this->msg( 'footpath-status-busy', $sidecar->pagesWaiting, $sidecar->listsWaiting )->parse(),
				''
			),
			!$sidecar->learnedAt => Html::noticeBox( $this->msg( 'footpath-status-learning' )->parse(), '' ),
			default => Html::successBox( $this->msg( 'footpath-status-working' )->parse() ),
		};
	}

	private function restore( ?Gap $gap ): string {
		if ( !$gap || $gap->time < time() - self::RESTORE_SHOWN_SECONDS ) {
			return '';
		}
		$message = $this->msg( $gap->from->time ? 'footpath-status-restored' : 'footpath-status-reset' )
			->dateTimeParams( (string)$gap->time, (string)( $gap->from->time ?: $gap->time ) );
		return Html::warningBox( $message->parse(), 'footpath-restored' );
	}

	private function served( string $sidecar ): string {
		return $sidecar === ''
			? ''
			: $this->msg( 'footpath-status-served' )->plaintextParams( $sidecar )->parseAsBlock();
	}

	private function notices( Report $report ): string {
		$html = $report->overflow()
			? Html::warningBox( $this->msg( 'footpath-status-overflow', $report->overflow() )->parse() )
			: '';
		$notices = [
			'footpath-status-off' => !$this->settings->related,
			'footpath-status-preview' => $this->settings->related && $this->settings->preview,
			'footpath-status-notrecording' => !$this->settings->record,
			'footpath-status-noservice' => $report->sidecar->learnedAt && !$report->serviceAnswers,
		];
		foreach ( array_keys( array_filter( $notices ) ) as $key ) {
			$html .= Html::noticeBox( $this->msg( $key )->parse(), '' );
		}
		return $html;
	}

	private function figures( Report $report ): string {
		$sidecar = $report->sidecar;
		$language = $this->context->getLanguage();
		$clickThrough = $sidecar->boxShown
			? $this->msg( 'percent', round( 100 * $sidecar->boxClicks / $sidecar->boxShown, 1 ) )->text()
			: $this->msg( 'footpath-figure-none' )->text();
		$version = $sidecar->version === ''
			? $this->msg( 'footpath-figure-contact-empty' )
			: $this->msg( 'footpath-figure-contact-detail' )->plaintextParams( $sidecar->version );
		return Html::rawElement( 'dl', [ 'class' => 'footpath-figures' ], implode( [
			$this->figure( 'contact', $this->ago( $report->lastContact ), $version ),
			$this->figure( 'backlog', $language->formatNum( $report->backlog ),
				$this->msg( 'footpath-figure-backlog-detail', $report->backlog ) ),
			$this->figure( 'learned', $this->ago( $sidecar->learnedAt ),
				$this->msg( 'footpath-figure-learned-detail' ) ),
			$this->figure( 'covered', $language->formatNum( $report->coverage->covered ),
				$this->msg(
					$report->coverage->estimated
						? 'footpath-figure-covered-estimate'
						: 'footpath-figure-covered-detail',
					$report->coverage->pages
				) ),
			$this->figure( 'views', $language->formatNum( $sidecar->views ),
				$this->msg( 'footpath-figure-views-detail', $sidecar->days, $sidecar->imported ) ),
			$this->figure( 'clicks', $clickThrough,
				$this->msg( 'footpath-figure-clicks-detail', $sidecar->boxClicks, $sidecar->boxShown ) ),
		] ) );
	}

	private function figure( string $name, string $value, Message $detail ): string {
		return Html::rawElement( 'div', [ 'id' => "footpath-figure-$name" ],
			Html::element( 'dt', [], $this->msg( "footpath-figure-$name" )->text() )
			. Html::element( 'dd', [ 'class' => 'footpath-figure-value' ], $value )
			. Html::element( 'dd', [], $detail->text() )
		);
	}

	private function headlines( Headlines $headlines ): string {
		$html = Html::element( 'h2', [], $this->msg( 'footpath-headlines' )->text() );
		if ( !$headlines->items ) {
			return $html . $this->msg( 'footpath-headlines-empty' )->parseAsBlock();
		}
		$items = '';
		foreach ( $headlines->items as [ 'finding' => $finding, 'detail' => $detail ] ) {
			$items .= Html::rawElement( 'li', [],
				Html::element( 'strong', [], $finding ) . Html::element( 'div', [], $detail )
			);
		}
		$date = $this->context->getLanguage()->userDate( (string)$headlines->time, $this->context->getUser() );
		return $html . $this->msg( 'footpath-headlines-date' )->plaintextParams( $date )->parseAsBlock()
			. Html::rawElement( 'ul', [ 'class' => 'footpath-headlines', 'lang' => 'en', 'dir' => 'ltr' ], $items );
	}

	private function discounted( Report $report ): string {
		$days = $report->sidecar->days;
		$html = Html::element( 'h2', [], $this->msg( 'footpath-discounted' )->text() );
		if ( !$report->discounted ) {
			return $html . $this->msg( 'footpath-discounted-empty', $days )->parseAsBlock();
		}
		$rows = Html::rawElement( 'tr', [],
			Html::element( 'th', [ 'scope' => 'col' ], $this->msg( 'footpath-discounted-why' )->text() )
			. Html::element( 'th', [ 'scope' => 'col' ], $this->msg( 'footpath-discounted-views', $days )->text() )
		);
		foreach ( $report->discounted as $reason => $views ) {
			// A newer sidecar may give a reason that this version has no words for.
			$words = $this->msg( "footpath-discounted-$reason" );
			$rows .= Html::rawElement( 'tr', [],
				Html::element( 'td', [], $words->exists() ? $words->text() : (string)$reason )
				. Html::element( 'td', [], $this->context->getLanguage()->formatNum( $views ) )
			);
		}
		return $html . Html::rawElement( 'table', [ 'class' => 'wikitable footpath-discounted' ], $rows );
	}

	private function ago( int $time ): string {
		if ( !$time ) {
			return $this->msg( 'footpath-figure-none' )->text();
		}
		$seconds = time() - $time;
		if ( $seconds < 60 ) {
			return $this->msg( 'just-now' )->text();
		}
		$language = $this->context->getLanguage();
		$largestUnit = array_key_first( $language->getDurationIntervals( $seconds ) );
		return $this->msg( 'ago' )->params( $language->formatDuration( $seconds, [ $largestUnit ] ) )->text();
	}

	private function msg( string $key, int|float ...$numbers ): Message {
		return $this->context->msg( $key )->numParams( $numbers );
	}
}
